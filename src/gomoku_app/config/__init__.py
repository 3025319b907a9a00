"""The settings, the environment, and the folders in which data is kept."""
