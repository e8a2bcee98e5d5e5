from email.message import EmailMessage

TABLE = "| Item | Price |\n| --- | --- |\n| Café, large | 3,50 |\n| Tea | 2 |"


def test_an_email_is_read_with_its_attachments_except_secrets(kb, read):
    message = EmailMessage()
    message["From"] = "Küche <kitchen@example.org>"
    message["Subject"] = "Menü für März"
    message["Date"] = "Wed, 04 Mar 2026 10:00:00 +0100"
    message.set_content("<p>See the <b>prices</b>.</p><script>x()</script>", "html", "iso-8859-1")
    message.add_attachment('Item,Price\n"Café, large","3,50"\nTea,2\n'.encode(), "text", "csv", filename="prices.csv")
    message.add_attachment(b"TOKEN=hunter2", "text", "plain", filename=".env")
    item = read("menu.eml", message.as_bytes())
    assert (item["title"], item["created"]) == ("Menü für März", "2026-03-04T09:00:00.000000Z")
    assert item["metadata"]["from"] == "Küche <kitchen@example.org>"
    assert item["content"].endswith(
        f"See the **prices**.\n\n## Attachment: prices.csv\n\n{TABLE}\n\n## Attachment: .env"
    )
