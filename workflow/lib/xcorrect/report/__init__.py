"""results/report.html: the findings, figures and tables of a run on one page."""
