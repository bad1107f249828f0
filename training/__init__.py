"""Makes the learned player's weights from nothing. It needs the extra `training`, and is not part of the bot."""
