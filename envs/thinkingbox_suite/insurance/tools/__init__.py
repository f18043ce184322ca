"""The insurer's tools, by topic. They record decisions on cover and money, but make none."""
