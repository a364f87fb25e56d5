"""The daemon that joins the rules to the hardware, and its command line."""

import drivers  # noqa: F401 (it turns ONNX Runtime's telemetry off, so it must come first)
