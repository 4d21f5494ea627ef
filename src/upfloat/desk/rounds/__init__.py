"""A round until it is published: the roll call, the draft, its reasons and changes by hand."""
