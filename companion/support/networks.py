"""Opens a trained network so that it suits a small computer."""

from pathlib import Path

import onnxruntime


def open_session(path: Path, *, keeps_memory: bool = False) -> onnxruntime.InferenceSession:
    """One that `keeps_memory` between runs is quicker. It holds what its longest run needed until a `tidying` one."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # it would keep a plan for every shape ever seen
    options.enable_cpu_mem_arena = keeps_memory
    options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")  # apart from what is kept
    return onnxruntime.InferenceSession(path, options)


def tidying() -> onnxruntime.RunOptions:
    """For a run after which the session frees the memory that it has kept."""
    run = onnxruntime.RunOptions()
    run.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
    return run
