spec_version: 1
name: thinkingbox_env
version: 0.2.0
port: 8000
validation:
  reward: {range: [0.0, 1.0], floor_margin: 0.5}
  resources: {cpu: 1, memory_mb: 2048, disk_mb: 2048, episode_timeout_s: 1800}
  capabilities:
    verifier: {kind: reward_channel}
    task_api: true
  types:
    tags: [tool-use, dialogue]
