REPORT_CODE = modules("report") + sorted((PROJECT / "workflow" / "report").rglob("*.*"))


rule write_report:
    input:
        tables=expand("results/solids/{name}/table.csv", name=TABULATED["summary"]),
        failures=expand("results/solids/{name}/failures.csv", name=FUNCTIONALS),
        corrected=CORRECTED_SOLIDS,
        solid_claims="results/solids/summary/paper_against_here.csv",
        metrics=expand("results/reactions/{name}/metrics.csv", name=DEFAULT_REACTION_SETS),
        reaction_claims=[],
        rest=list(DEFAULT_OUTPUTS),
        code=REPORT_CODE,
    output:
        "results/report.html",
    log:
        "logs/report.log",
    conda:
        "../../envs/xcorrect.yaml"
    params:
        config={section: config[section] for section in ("solids", "analysis", "reactions")},
    script:
        "../scripts/write_report.py"


use rule write_report as write_papers_report with:
    input:
        tables=expand("results/solids/{name}/table.csv", name=TABULATED["papers"]),
        failures=rules.write_report.input.failures,
        corrected=CORRECTED_SOLIDS,
        solid_claims="results/solids/papers/paper_against_here.csv",
        metrics=expand("results/reactions/{name}/metrics.csv", name=["gmtkn55", "metals"]),
        reaction_claims=["results/reactions/paper_against_here.csv"],
        rest=list(PAPERS_OUTPUTS),
        code=REPORT_CODE,
    output:
        "results/papers.html",
    log:
        "logs/papers.log",


DEFAULT_OUTPUTS += rules.write_report.output
PAPERS_OUTPUTS += rules.write_papers_report.output
