"""The pharmacy's tools, by topic. They record decisions on safety and money, but make none."""
