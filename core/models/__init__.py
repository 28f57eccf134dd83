"""The five roles, played by a language model or by the built-in quoter."""
