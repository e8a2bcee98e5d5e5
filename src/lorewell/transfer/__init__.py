"""Moving a whole store: backups, exports, vaults, and imports from other knowledge bases.

`backups` and `vaults` write a store out. `files` takes in any file that can be imported: `exports` reads Lorewell's
own format, `keep` and `rah` read those of other programs, and `importing` saves what they give;
`keep_flows` and `unknown_fields` say what does not fit. `restoration` puts a backup in the store's place, and
`salvage` a rescued copy. All that is written starts as one of `drafts`.
"""
