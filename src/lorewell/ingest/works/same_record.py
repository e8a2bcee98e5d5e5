"""Telling whether two references are one record, as when two exports have a work or an entry has been edited."""

from lorewell.ingest.works import titles
from lorewell.ingest.works.papers import Paper

_DEFINITE_TYPES = {"article-journal", "paper-conference", "book", "chapter", "thesis", "report", "dataset", "software"}


def are_one(one: Paper, other: Paper) -> bool:
    """Tell whether two references describe the same publication. A preprint and its published paper are two."""
    if one.is_preprint != other.is_preprint:
        return False
    if one.doi and other.doi:
        return one.doi == other.doi and (_titles_agree(one, other) or agree_but_for_title(one, other))
    if one.arxiv and other.arxiv:
        return one.arxiv == other.arxiv
    is_same_byline = one.first_surname == other.first_surname and one.year == other.year
    return titles.are_equal(one.title, other.title) and is_same_byline and not are_in_different_places(one, other)


def agree_but_for_title(one: Paper, other: Paper) -> bool:
    """Tell whether two references with one DOI are one work whatever their titles. A chapter may have its book's."""
    if {"chapter", "book"} & {one.work_type, other.work_type}:
        return False
    is_same_kind = titles.is_notice(one.title) == titles.is_notice(other.title)
    shares_an_author = not one.surnames or not other.surnames or one.first_surname in other.surnames
    return is_same_kind and shares_an_author


def may_be_edit(old: Paper, new: Paper, *, has_same_key: bool) -> bool:
    """Tell whether an export's new reference may be what has become of one that it no longer has."""
    has_like_title = titles.are_alike(old.title, new.title)
    has_same_author = old.first_surname == new.first_surname
    has_other_doi = bool(old.doi and new.doi) and old.doi != new.doi and not old.is_preprint
    if old.doi and old.doi == new.doi:
        return has_same_key or has_like_title or has_same_author
    if has_same_key:
        shares_a_word = not set(old.title.split()).isdisjoint(new.title.split()) or not old.title
        return has_like_title or (has_same_author and shares_a_word and not has_other_doi)
    if has_other_doi:
        return False
    if titles.are_equal(old.title, new.title):
        return has_same_author or old.year == new.year
    return has_like_title and has_same_author and old.year == new.year


def are_in_different_places(one: Paper, other: Paper) -> bool:
    """Tell whether two references give different kinds of publication, editions, volumes, issues or pages."""
    if one.work_type != other.work_type and {one.work_type, other.work_type} <= _DEFINITE_TYPES:
        return True
    if one.work_type == other.work_type == "book" and one.volume != other.volume:  # one may be the whole set
        return True
    pairs = [
        (one.edition, other.edition),
        (one.volume, other.volume),
        (one.issue, other.issue),
        (one.start_page, other.start_page),
    ]
    return any(mine and theirs and mine != theirs for mine, theirs in pairs)


def _titles_agree(one: Paper, other: Paper) -> bool:
    """Tell whether the titles of two references with one DOI leave no doubt."""
    return not one.title or not other.title or titles.are_alike(one.title, other.title)
