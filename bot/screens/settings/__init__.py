"""The screens that change a person's settings, a server's defaults or a table's house rules."""
