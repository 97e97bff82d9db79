"""Every error that the judge raises on purpose, sorted by cause."""


class JudgeError(Exception):
    """The root of the tree. Its message is written for the user."""


class InputError(JudgeError):
    """A file, folder or option that the user gave is wrong."""


class ModelError(JudgeError):
    """One model call gave no usable reply. It costs one requirement, which ends in `error`."""


class PromptTooLong(ModelError):
    """The request does not fit the model's context. A shorter one may."""


class SandboxError(JudgeError):
    """The sandbox or the browser broke, or lacks a tool. It is never the fault of the work."""


class RunStopped(JudgeError):
    """The whole run cannot go on. This passes through the module boundary."""


class ModelAccessError(RunStopped):
    """The key is wrong, the quota is spent or the model does not exist: no call can succeed."""


class CapReached(RunStopped):
    """The next call could pass the spending cap. Calls that were in flight have finished."""


class WaitingForBatch(RunStopped):
    """Requests were written to the batch folder, and their replies are not there yet."""
