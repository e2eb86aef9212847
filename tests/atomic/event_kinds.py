"""Every class of event in the log's union, by kind."""

from typing import get_args

from atomic_desktop.atomic.model.log_entry import Entry

CLASSES = {
    kind: each
    for each in get_args(get_args(Entry)[0])
    for kind in get_args(each.model_fields["kind"].annotation)
}
