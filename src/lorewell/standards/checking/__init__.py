"""Holding work to the rules: the machine checks, the language model, and the verdict that follows."""
