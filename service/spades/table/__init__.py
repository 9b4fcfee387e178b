"""The table around a game: seats, lobby, clocks, who may do what, and views. Pure, as the rules are."""
