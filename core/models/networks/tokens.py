"""A text as the numbers that a network reads."""

from tokenizers import CompiledTokenizer


def token_ids(tokenizer: CompiledTokenizer, text: str) -> list[int]:
    # A page that spells out "</s>" must not get to end the input.
    return tokenizer.encode(
        text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
    ).ids
