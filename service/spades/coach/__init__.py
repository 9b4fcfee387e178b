"""The coach: what a decision cost, and why, by the expert's trials of what the seat could see."""
