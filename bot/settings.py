"""The host's settings, from the environment or `.env`."""

from pydantic import SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import SetupError

DEFAULT_DATABASE = "sqlite:///data/sergeant-major.db"


class Settings(BaseSettings):
    # utf-8-sig, because Windows editors begin a file with a byte-order mark.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("")

    @field_validator("discord_token", "database_url", mode="before")
    @classmethod
    def _unquoted(cls, value: str | SecretStr) -> str | SecretStr:
        """Strips the spaces and quotation marks that are often pasted along with a value."""
        return value.strip(" \t\r\n'\"“”‘’") if isinstance(value, str) else value

    @property
    def token(self) -> str:
        """The bot's token, without any `Bot ` prefix. Raises `SetupError` if it is missing or garbled."""
        token = self.discord_token.get_secret_value().removeprefix("Bot ")
        if not token:
            raise SetupError("DISCORD_TOKEN is not set: copy .env.example to .env and paste the bot's token there.")
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise SetupError("DISCORD_TOKEN holds a space or a stray character: paste the bot's token again.")
        return token

    @property
    def database(self) -> str:
        return self.database_url.get_secret_value() or DEFAULT_DATABASE


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise SetupError("The .env file is not UTF-8 text: save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"The .env file cannot be read: {error.strerror}.") from None
