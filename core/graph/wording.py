"""Small phrases shared by the trace, the reasoning summary and the pages."""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def asking(queries: int, tool_calls: int) -> str:
    searched = f"searched for {count(queries, 'thing')}" if queries else "ran no search"
    called = f"made {count(tool_calls, 'tool call')}"
    return f"{searched}, {called}" if queries and tool_calls else called if tool_calls else searched
