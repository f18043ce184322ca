import gymnasium as gym

from thinkingbox_env.tasks.loading import open_dataset

TASK_IDS = open_dataset().ids()
DOMAINS = sorted({task_id.partition("/")[0] for task_id in TASK_IDS})


def make(task):
    """An environment whose judge answers yes, so that the state alone decides."""
    return gym.make("thinkingbox/Workflow-v0", task=task, judge=lambda text, question: True)


def play(env, seed, actions, reply="Done. <DONE>"):
    env.reset(seed=seed)
    for action in actions:
        env.step(action)
    return env.step({"type": "submit_message", "content": reply})[4]["verdict"]
