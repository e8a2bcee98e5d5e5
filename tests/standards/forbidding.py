"""A team's rule with a check in each of five languages, so that these tests do not depend on the starter rules."""

DOCUMENT = """
## NO-1: Never call forbidden
- Severity: error
- CWE: 78

```check python
pattern: forbidden($$$)
```
```check typescript
pattern: forbidden($$$)
```
```check go
{kind: call_expression, regex: ^forbidden}
```
```check java
{kind: method_invocation, regex: ^forbidden}
```
```check rust
{kind: call_expression, regex: ^forbidden}
```

## NO-2: Never call banned
- Severity: error

```check python
pattern: banned($$$)
```
"""


def forbid(kb):
    """Give a knowledge base the rules, and return it."""
    kb.put(DOCUMENT, id="forbidding", tags={"kind": "standards"})
    return kb


def review(kb, code, path="", **more):
    return kb.call("review_code", code=code, file_path=path, **more)


def places(reply):
    """List the path and line of each finding of NO-1 in a review or a validation."""
    findings = reply.get("comments") or reply.get("violations") or []
    return [(each["path"], each["line"]) for each in findings if "NO-1" in (each.get("rule"), each.get("rule_id"))]
