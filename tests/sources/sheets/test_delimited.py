import pytest

from tests.support.replies import place

TABLE = "| Item | Price |\n| --- | --- |\n| Café, large | 3,50 |\n| Tea | 2 |"


@pytest.mark.parametrize(
    "text",
    [
        'Item,Price\n"Café, large","3,50"\nTea,2\n',
        "Item;Price\nCafé, large;3,50\nTea;2\n",
        "Item\tPrice\nCafé, large\t3,50\nTea\t2",
        "```csv\nItem;Price\nCafé, large;3,50\nTea;2\n```\n",
        "sep=|\nItem|Price\nCafé, large|3,50\nTea|2\n",
        ';Item;Price;;\n;;;;\n\n;"Café,\nlarge";3,50;;\n;Tea; 2;;\n',
    ],
)
def test_delimited_text_is_one_table(read, text):
    assert read("prices.csv", text)["content"] == TABLE


def test_a_title_above_the_header_is_not_the_header(read):
    assert (
        read("a.csv", "Prices, spring;\n\nItem;Price\nCafé, large;3,50\nTea;2\n")["content"]
        == f"Prices, spring\n\n{TABLE}"
    )


def test_a_row_deep_in_a_table_comes_with_its_column_names(kb, read):
    read("stock.csv", "Part,Shelf\n" + "".join(f"widget{n},{n}\n" for n in range(500)))
    assert place(kb.find("widget400"), "heading") == ("Part, Shelf",)


def test_a_stray_quote_or_comma_does_not_reshape_a_table(read):
    assert read("a.csv", 'Part,Size\n"pipe,3\nvalve,4')["content"].endswith('| "pipe | 3 |\n| valve | 4 |')
    assert read("b.csv", "note\nBuy milk, eggs\nCall\nFix tap")["content"].startswith(
        "| note |\n| --- |\n| Buy milk, eggs |"
    )


def test_a_header_of_two_rows_becomes_one(read):
    assert read("a.csv", "Plot,Yield,\n,Beans,Peas\nNorth,4,5\n")["content"] == (
        "| Plot | Yield Beans | Yield Peas |\n| --- | --- | --- |\n| North | 4 | 5 |"
    )


def test_a_remark_above_the_header_is_no_heading(read):
    assert read("a.csv", "# Exported in spring\nItem;Price\nCafé, large;3,50\nTea;2\n")["content"] == (
        f"\\# Exported in spring\n\n{TABLE}"
    )
