from pathlib import Path
from typing import TYPE_CHECKING

from xcorrect.logs import logged
from xcorrect.solids.folder_batches import read_folders
from xcorrect.solids.store import write_outcomes

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    batch = Path(snakemake.output[0])
    write_outcomes(batch, read_folders(snakemake.params.folders, batch.parent / "read", snakemake.input.code))
