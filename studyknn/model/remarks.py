"""What an import or an export may say."""

from enum import StrEnum


class Remark(StrEnum):
    """Those to which a front end may add its advice."""

    EDIT_KEPT = "was also edited in the app, and that edit is kept"
    LEFT_DELETED = "was deleted in the app"
    MEDIA_LEFT_OUT = "Pictures and sounds are written only beside a file."
