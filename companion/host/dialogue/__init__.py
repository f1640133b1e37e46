"""What any conversation needs: scenes on a stage, questions, and the guard that keeps one intention to one move."""
