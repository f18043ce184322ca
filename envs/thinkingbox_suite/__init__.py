"""The built-in workflows. Their businesses, policies and tasks are invented and model-written."""
