"""The project file. No other package speaks SQL."""
