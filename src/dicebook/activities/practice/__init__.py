"""A chapter's opening `guess`, an exercise's `answer` box, and problems without end.

The practice of one `chapter` and the `mixed` practice of many are both a `drill`. That keeps
the reader's `attempt` at a problem, and shows its `parts`. The `topic_list` limits mixed practice.
"""
