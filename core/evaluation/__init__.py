"""Question sets, scorers, experiments, and the verdict on whether re-planning pays."""
