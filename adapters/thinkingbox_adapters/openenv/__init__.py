"""Episodes over OpenEnv: the server, its wire types and the typed client."""

import os
import warnings

# Importing openenv loads gradio and the Hugging Face hub, which would otherwise report usage.
os.environ.setdefault("GRADIO_ANALYTICS_ENABLED", "False")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# In a notebook it also asks for a progress widget that nothing here shows.
warnings.filterwarnings("ignore", "IProgress not found")
