"""The conversations in the exports of chat programs: `chatgpt` and `claude`, with what they share in `messages`."""
