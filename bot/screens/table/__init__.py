"""What players and onlookers see of one table, from its lobby to its score sheet."""
