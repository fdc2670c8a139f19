"""What the instructor's secret address opens."""
