"""nbgrader's settings for a course of Go notebooks. Edit freely: soco never replaces this file."""

from traitlets.config import Config

c: Config = get_config()  # nbgrader supplies get_config

c.CourseDirectory.course_id = "soco"

# What a student finds in place of a solution. It must compile, or GoNB drops the whole cell.
c.ClearSolutions.code_stub = {"go": '// YOUR CODE HERE\npanic("not written yet")'}

# Seconds for one cell, compiling included. A cell that runs longer is interrupted and scores zero.
c.Execute.timeout = 30
# GoNB takes five more seconds to kill a cell that ignores the interrupt. A shorter wait loses the whole submission.
c.Execute.iopub_timeout = 20

# release_assignment and collect need a folder that students can reach.
# c.Exchange.root = "/srv/nbgrader/exchange"
