"""What a learner does from day to day: exercises, the course, repeats and the plan for today."""
