"""The words that prompts to a coding agent have whatever their subject. Sharing one with an entry shows nothing."""

ROUTINE_WORDS = """
    add fix make change update create remove delete rename move write read show list find check look see explain tell
    help try run rerun use using need want get set put take keep go continue let work works
    test tests fail failing pass commit push pull merge rebase squash branch git diff status stage staged undo revert
    file files folder function method class variable code line lines comment docstring readme typo
    format lint linter refactor review summarize plan build project repo error bug issue problem message
    please thanks ok okay yes again just last new old still now thing way one two three first everything something
    py js ts tsx go rs md sure also like instead should would could us
"""
_SMALL_WORDS = "a an the and or then it its this that these those my me i you all to of on in do no ahead"


def is_routine(prompt: str) -> bool:
    """Say whether a prompt has none but these words and small ones, as "ok, run the tests again" has."""
    known = {*ROUTINE_WORDS.split(), *_SMALL_WORDS.split()}
    return all(word.strip(".,!?") in known for word in prompt.lower().split())
