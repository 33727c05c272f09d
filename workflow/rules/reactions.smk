from xcorrect.reactions.levels import BASES as REACTION_BASES
from xcorrect.reactions.levels import CHECKED_LEVELS, STORED_LEVELS
from xcorrect.reactions.plan import BUILT_IN, user_plans

REACTIONS = config["reactions"]
try:
    USER_PLANS = user_plans(REACTIONS["sets"])
    USER_SETS = {name: plan.load() for name, plan in USER_PLANS.items()}
except XcorrectError as error:
    raise WorkflowError(str(error)) from None
REACTION_PLANS = BUILT_IN | USER_PLANS
DEFAULT_REACTION_SETS = ["small"] * REACTIONS["small"] + list(USER_PLANS)
TO_COMPUTE = {name: reactions.to_compute() for name, reactions in USER_SETS.items()}

REACTION_FOLDER = "results/reactions/{reactions}"
REACTION_SOURCES = {"metals": "gscdb", "engine_check": "gmtkn55", "gmtkn55": "gmtkn55"}
FITTED_TABLES = ("predictions", "coefficients", "classifier", "importance")
TEST_FIGURES = ("comparison", "parity")
TRAINING_FIGURES = ("mape_maps", "weights", "train_and_test", "accuracy", "importance")
TERMS_CODE = modules(
    "reactions.table", "reactions.reaction", "reactions.consistency", "reactions.xyz", "reactions.molecule"
)


wildcard_constraints:
    reactions="|".join(REACTION_PLANS),
    level=rf"[A-Za-z0-9]+_(?:{'|'.join(REACTION_BASES)})",
    fingerprint="[0-9a-f]{16}",


include: "reactions_inputs.smk"
include: "reactions_terms.smk"
include: "reactions_models.smk"
include: "reactions_summaries.smk"


for name in DEFAULT_REACTION_SETS:
    DEFAULT_OUTPUTS += reaction_outputs(name)
PAPERS_OUTPUTS += reaction_outputs("gmtkn55") + reaction_outputs("metals")
PAPERS_OUTPUTS += [*rules.check_reaction_data.output, *rules.judge_reaction_claims.output]
