import os
import signal
import sys

from doccheck.action import runner, summary
from doccheck.action.event import Event
from doccheck.action.inputs import Inputs
from doccheck.action.job import COULD_NOT_RUN, Job
from doccheck.errors import describe


def main() -> int:
    try:
        return Job(Inputs.from_environment(), Event.from_environment()).run()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except Exception as error:
        if os.environ.get("DOCCHECK_DEBUG"):
            raise
        runner.annotate("error", describe(error))
        runner.add_summary(summary.of_failure(describe(error)))
        return COULD_NOT_RUN


if __name__ == "__main__":
    sys.exit(main())
