import pytest

from lorewell.sources.markdown_tables import TableCell, markdown_table, merged_table, sheet_tables


def rows(text):
    return [line.split(",") for line in text.split(" / ")]


def cells(text):
    """Make cells of rows in which `<` continues the cell to the left, and `^` the cell above."""
    grid = rows(text)
    for row, line in enumerate(grid):
        for column, value in enumerate(line):
            if value not in ("<", "^"):
                right = "".join(other[:1] or " " for other in line[column + 1 :])
                down = "".join(other[column][:1] or " " for other in grid[row + 1 :])
                width = 1 + len(right) - len(right.lstrip("<"))
                height = 1 + len(down) - len(down.lstrip("^"))
                yield TableCell(text=value, row=row, column=column, rows=height, columns=width)


def plain(markdown):
    lines = [line for line in markdown.split("\n") if line and "---" not in line]
    return " / ".join(line.removeprefix("| ").removesuffix(" |").replace(" | ", ",") for line in lines)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Plot,Yield, / ,Beans,Peas / North,4,5", "Plot,Yield Beans,Yield Peas / North,4,5"),
        (",2030,,2031, / Plot,Q1,Q2,Q1,Q2 / A,1,2,3,4", "Plot,2030 Q1,2030 Q2,2031 Q1,2031 Q2 / A,1,2,3,4"),
        (",,2030,,2031 / Plot,Q1,Q2,Q1,Q2 / A,1,2,3,4", "Plot,2030 Q1,2030 Q2,2031 Q1,2031 Q2 / A,1,2,3,4"),
        (",,Wet,,,Dry, / Plot,a,b,c,a,b,c / A,1,2,3,4,5,6", "Plot,Wet a,Wet b,Wet c,Dry a,Dry b,Dry c / A,1,2,3,4,5,6"),
        ("Site,Level, / ,2031-01-01,2031-02-01 / Weir,1,2", "Site,Level 2031-01-01,Level 2031-02-01 / Weir,1,2"),
        ("Site,Rain, / ,May,June / ,mm,mm / Weir,1,2", "Site,Rain May mm,Rain June mm / Weir,1,2"),
        ("Site,Depth, / ,25%,75% / Weir,1,2", "Site,Depth 25%,Depth 75% / Weir,1,2"),
        (
            "Sample,Lead,,Zinc, / ID,ppm,Flag,ppm,Flag / A,1,U,3,J",
            "Sample ID,Lead ppm,Lead Flag,Zinc ppm,Zinc Flag / A,1,U,3,J",
        ),
        (",Depth, / Site,10 cm,20 cm / Weir,1,2", "Site,Depth 10 cm,Depth 20 cm / Weir,1,2"),
        ("Plot,Yield, / ,2030,2031 / North,4,5", "Plot,Yield 2030,Yield 2031 / North,4,5"),
        (",Yield, / Plot,Beans,Peas / North,4,5", "Plot,Yield Beans,Yield Peas / North,4,5"),
        ("Plot,Yield,Yield / Plot,Beans,Peas / North,4,5", "Plot,Yield Beans,Yield Peas / North,4,5"),
        ("Plot,Keeper, / ,Role,Town / North,Clerk,Holm", "Plot,Keeper Role,Keeper Town / North,Clerk,Holm"),
        ("Plot,Area,Depth / ,ha,cm / North,4,5", "Plot,Area ha,Depth cm / North,4,5"),
        ("Area,Depth / (ha),(cm) / 4,5", "Area (ha),Depth (cm) / 4,5"),
        (
            "Plot,Yield,,, / ,Wet,,Dry, / ,Min,Max,Min,Max / A,1,2,3,4",
            "Plot,Yield Wet Min,Yield Wet Max,Yield Dry Min,Yield Dry Max / A,1,2,3,4",
        ),
        ("Harvest,, / Plot,Yield, / ,Beans,Peas / A,4,5", "Harvest / Plot,Yield Beans,Yield Peas / A,4,5"),
        ("Printed,1 May, / Plot,Crop,Yield / A,Peas,5", "Printed,1 May / Plot,Crop,Yield / A,Peas,5"),
        ("Plot,Area,Yield, / ,ha,Beans,Peas / A,1,4,5", "Plot,Area ha,Yield Beans,Yield Peas / A,1,4,5"),
        ("Time,Lead / s,mg/L / 1,4", "Time s,Lead mg/L / 1,4"),
        ("In,,Out, / Fees,Gifts,Seed,Rent / 1,2,3,4", "In Fees,In Gifts,Out Seed,Out Rent / 1,2,3,4"),
        (",Mon,,Tue, / Gate,am,pm,am,pm / A,x,y,y,x", "Gate,Mon am,Mon pm,Tue am,Tue pm / A,x,y,y,x"),
        (",Harvest, / ,Plot,Crop / ,North,Beans", "Harvest / Plot,Crop / North,Beans"),
    ],
)
def test_a_header_of_several_rows_names_each_column(table, expected):
    assert plain(markdown_table(rows(table))) == expected


@pytest.mark.parametrize(
    "table",
    [
        "Plot,Crop / North,Beans / South,Peas",
        "Plot,Yield, / North,4,wet / South,5,dry",
        "Plot,Crop, / North,Beans,late / South,Peas,",
        "Plot,Yield, / North,n/a,flooded / South,5,",
        "Plot,Low,High / ,4,5 / South,6,7",
        "Plot,Low,High / North,none,some / South,6,7",
        "Plot,Crop,Keeper / ,Beans,Clerk / South,Peas,Warden",
        "Plot,Sown, / ,2030,2031 / South,2029,2030",
        "Plot,Depth, / North,10 cm,20 cm / South,5 cm,8 cm",
        "Plot,Sown, / ,2031-01-01,2031-02-01 / South,2031-03-01,2031-04-01",
        ",Yield / North,4 / South,5",
        "Item,Price, / Tea,free,ask / Jam,3,4 / Oil,5,6",
        "Item,2031 price, / Tea,free,ask / Jam,3,4",
        "Item,,Price, / Tea,green,free,ask / Jam,red,3,4",
        "Item,Price,, / Tea,free,ask,soon / Jam,3,4,5",
        "Item,Price, / Milk,2, / Tea,free,ask / Jam,3,4",
        "Metric,Value, / Founded,1999,2001 / Staff,30,40 / Sites,3,4",
        "Region,Sales / ,withheld / North,3 / South,4",
        "Region,Sales / ,(withheld) / North,3 / South,4",
        "Region,Sales,Cost / ,kg,(12) / North,3,4",
        "Region,Sales, / ,closed,closed / North,3,4",
        "Town,Score,Rank / ,absent,late / Holm,3,1",
        "Team,Score,Score / Reds,won,lost / Blues,3,4",
        "Plot,Crop, / ,Beans,late / South,Peas,late",
        "Plot,Place, / ,Bed 1,sunny / South,Bed 2,shady",
        "Role,Contact, / ,desk,clerk@example.org / Warden,gate,warden@example.org",
        "Plot,Beans,Peas / North,failed,eaten / South,4,5",
    ],
)
def test_a_row_of_data_stays_out_of_the_header(table):
    assert plain(markdown_table(rows(table))) == table


@pytest.mark.parametrize(
    ("table", "marked", "expected"),
    [
        ("Plot,Week,< / ^,1,2 / North,4,5", 0, "Plot,Week 1,Week 2 / North,4,5"),
        ("Plot,Week,< / ^,1,2 / North,4,5", 1, "Plot,Week 1,Week 2 / North,4,5"),
        (",Keeper,< / Plot,Role,Town / A,Clerk,Holm", 0, "Plot,Keeper Role,Keeper Town / A,Clerk,Holm"),
        (
            "Keeper,<,Plot / Head,Clerk,North / Under,Warden,South",
            0,
            "Keeper,Keeper,Plot / Head,Clerk,North / Under,Warden,South",
        ),
        ("Plot,Week,< / ,1,2 / North,4,5", 0, "Plot,Week 1,Week 2 / North,4,5"),
        (",Rain,< / ,May,June / Weir,4,5", 0, ",Rain May,Rain June / Weir,4,5"),
        (
            "Keeper,<,Place,< / Role,Rank,Town,Pier / Clerk,Head,Holm,North",
            0,
            "Keeper Role,Keeper Rank,Place Town,Place Pier / Clerk,Head,Holm,North",
        ),
        ("Item,Price,< / Tea,free,ask / Jam,3,4", 0, "Item,Price,Price / Tea,free,ask / Jam,3,4"),
        ("Plot,Sales,< / ,120,340 / North,4,5", 0, "Plot,Sales,Sales / ,120,340 / North,4,5"),
        ("Account,Main,< / Date,In,Out / 2031-01-01,4,5", 0, "Account,Main / Date,In,Out / 2031-01-01,4,5"),
        ("Harvest,< / Plot,Yield / North,4", 0, "Harvest / Plot,Yield / North,4"),
        ("Harvest,< / Plot,Yield / North,4", 2, "Harvest / Plot,Yield / North,4"),
        ("Pier,Boat / North,Petrel / ^,Gannet", 0, "Pier,Boat / North,Petrel / North,Gannet"),
        ("Pier,Boat / Closed,< / North,Petrel", 1, "Pier,Boat / Closed, / North,Petrel"),
    ],
)
def test_merged_cells_keep_each_value_under_its_name(table, marked, expected):
    assert plain(merged_table(cells(table), marked)) == expected


@pytest.mark.parametrize(
    ("notes", "table"),
    [
        ("Account,Main", "Date,Text,Amount / 2031-01-01,Seed,5"),
        ("Account,Main", "Date,Amount,Text / 1 Jan 2031,5,Seed"),
        ("Account,Main", "Payee,Text,Amount / Shop,Seed,5"),
        ("Account,Main", "Payee,In,Out,Fee,Tax / Shop,4,5,1,2"),
        ("Account,,Main", "Date,Text,In,Out / 2031-01-01,Seed,4,5"),
        ("Account:,Main", "Payee,In,Out / Shop,4,5"),
        ("Account,12345 / Balance,99", "Date,Text,Amount / 2031-01-01,Seed,5"),
        ("Account,12345 / Balance,99 / ", "Date,Text,Amount / 2031-01-01,Seed,5"),
        ("Account,Main / ", "Date,Text,Amount / 2031-01-01,Seed,5"),
        ("Account,12345", "Date,Amount / 2031-01-01,5"),
        ("Statement / Holder,Trust / Cleared only / Balance,99", "Date,In,Out / 2031-01-01,4,5"),
        ("Account,12345,EUR / Period,2031-01-01,2031-01-31", "Date,Text,In,Out / 2031-01-01,Seed,4,5"),
    ],
)
def test_the_notes_above_an_export_stay_lines_of_their_own(notes, table):
    lines = rows(f"{notes} / {table}")
    *above, below = sheet_tables({number: dict(enumerate(line)) for number, line in enumerate(lines)}).split("\n\n")
    assert above == [" | ".join(filter(None, note)) for note in rows(notes) if any(note)]
    assert plain(below) == table


def test_notes_may_stand_above_a_header_of_two_rows():
    table = markdown_table(rows("Account,12345 / ,In,,Out / Date,Net,Tax,Net,Tax / 2031-01-01,1,2,3,4"))
    assert table.startswith("Account | 12345\n\n| Date | In Net | In Tax | Out Net | Out Tax |\n")


@pytest.mark.parametrize(
    ("text", "shown"),
    [("12\n500", "12; 500"), ("12 \r\n\r\n -3", "12; -3"), ("12\v.5", "12; .5"), ("12 500\nseeds", "12 500 seeds")],
)
def test_numbers_on_two_lines_of_a_cell_stay_two(text, shown):
    assert markdown_table([["Count"], [text]]) == f"| Count |\n| --- |\n| {shown} |"


def test_a_span_far_past_the_table_adds_nothing():
    wide = TableCell(text="Pier", row=0, column=0, rows=10**9, columns=10**9)
    assert merged_table([wide]) == "| Pier |\n| --- |"


def test_a_new_header_after_a_gap_starts_a_new_table():
    lines = rows("Plot,Yield / North,4 / , / South,5 / , / Costs, / Tool,Price / Hoe,12")
    assert sheet_tables({number: dict(enumerate(line)) for number, line in enumerate(lines)}).split("\n\n") == [
        "| Plot | Yield |\n| --- | --- |\n| North | 4 |\n| South | 5 |",
        "Costs",
        "| Tool | Price |\n| --- | --- |\n| Hoe | 12 |",
    ]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Item,Cost,,Month,Rain / Seed,4,,May,60 / ,,,June,70", "Item,Cost / Seed,4 / Month,Rain / May,60 / June,70"),
        ("In,,,Out, / Item,Sum,,Item,Sum / Fees,4,,Seed,6", "In / Item,Sum / Fees,4 / Out / Item,Sum / Seed,6"),
        ("Item,Cost,,Shop,Miles / Seed,4,,Holm,6", "Item,Cost,Shop,Miles / Seed,4,Holm,6"),
        ("Item,Cost,,Shop,Km / Seed,4,,Holm,6 / Total,4,,,", "Item,Cost,Shop,Km / Seed,4,Holm,6 / Total,4,,"),
        ("Item,Plan,,Paid,Due / Seed,4,,3,1 / Twine,5,,,", "Item,Plan,Paid,Due / Seed,4,3,1 / Twine,5,,"),
    ],
)
def test_an_empty_column_parts_two_tables_but_not_one(sheet, expected):
    assert plain(sheet_tables({number: dict(enumerate(line)) for number, line in enumerate(rows(sheet))})) == expected
