world_state:
  desk: {}
tools:
  - name: process_id
  - name: crash
  - name: hang
  - name: break_effects
