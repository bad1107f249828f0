"""Language settings. A language is known by the name of its catalogue, such as `pl`."""

ENGLISH = "en"
AUTOMATIC = "auto"  # a person's or a server's setting, until they choose
