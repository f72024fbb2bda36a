#!/usr/bin/env bash
#SBATCH --job-name=polysumm
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --requeue
#
# Any of the three tasks on several machines. The arguments are fairseq-train's, without --user-dir:
#   sbatch --gpus-per-node=4 examples/slurm.sh data --task nls_extractive --arch nlssum --criterion nlssum ...
#   sbatch --gpus-per-node=4 examples/slurm.sh data --task multisumm_pretrain --arch multisumm_partial ...
#   PROCESSES=2 sbatch --cpus-per-task=16 examples/slurm.sh data --task multisumm --arch multisumm_full --cpu ...
#
# Submit from an activated environment. Every node must see the data and --save-dir, where a requeued job resumes.
# A node runs PROCESSES processes, by default one for each GPU. Each process takes a batch of its own, so
# N processes make the update that one makes with --update-freq N.
set -euo pipefail
processes=${PROCESSES:-${SLURM_GPUS_ON_NODE:-1}}
threads=$((${SLURM_CPUS_PER_TASK:-1} / processes))
export OMP_NUM_THREADS=$((threads > 0 ? threads : 1))
export MASTER_ADDR=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | sed -n 1p)
export MASTER_PORT=${MASTER_PORT:-$((20000 + SLURM_JOB_ID % 10000))}
plugin=$(python -c "import importlib.util as u; print(u.find_spec('fairseq_ext').submodule_search_locations[0])")

# The inner shell runs once on each node, which is where SLURM_NODEID is known.
srun bash -c 'exec torchrun --nnodes "$SLURM_JOB_NUM_NODES" --node-rank "$SLURM_NODEID" \
  --master-addr "$MASTER_ADDR" --master-port "$MASTER_PORT" "$@"' torchrun \
  --nproc-per-node "$processes" --no-python fairseq-train "$@" --user-dir "$plugin"
