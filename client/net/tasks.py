"""A task group for helpers that run beside one main piece of work."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import anyio
from anyio.abc import TaskGroup


@asynccontextmanager
async def background() -> AsyncIterator[TaskGroup]:
    """Its tasks end with the block, and what the block raises is not wrapped in a group."""
    error = None
    async with anyio.create_task_group() as tasks:
        try:
            yield tasks
        except Exception as caught:
            error = caught
        tasks.cancel_scope.cancel()
    if error:
        raise error
