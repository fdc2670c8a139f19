"""What a student's link opens."""
