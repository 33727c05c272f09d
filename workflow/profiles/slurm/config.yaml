# docs/cluster.md says what to change for your cluster.
executor: slurm
jobs: 100
# Snakemake would otherwise cap each job's threads at the cores of the node that it was started on.
cores: 4096
local-cores: 2
retries: 2
keep-going: true
rerun-incomplete: true
latency-wait: 60
slurm-init-seconds-before-status-checks: 10

default-resources:
  mem_mb: 4000 * attempt
  runtime: 60 * attempt

# The rules give the threads, memory and time for each cell. VASP's threads become MPI tasks here.
set-resources:
  run_vasp:
    mpi: srun
    nodes: 1
    tasks: max(2, threads)
    cpus_per_task: 1

# Jobs of seconds share one submission. `gpaw_record` puts small cells into the group small_cells itself.
groups:
  - run_pyscf=molecules
  - plot_solid_features=figures
  - plot_hull=figures
  - plot_solids=figures
  - plot_reaction_errors=figures
  - decompose_solids=hulls
group-components:
  - small_cells=8
  - molecules=8
  - figures=8
  - hulls=8
