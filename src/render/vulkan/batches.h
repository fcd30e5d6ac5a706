// Cuts a pass into dispatches that are short, and that reach no more of the planes than a device
// can bind at once.
#pragma once

#include "render/cpu/cpu.h"
#include "render/vulkan/adapters.h"
#include "render/vulkan/bindings.h"

// The most that a pixel may take; 1 for a pass that does not sample.
int mb_looks_in(const mb_job *job);
// The most items from `first` on that one dispatch can take, with their first looks.
Batch mb_plan_batch(const mb_adapter *adapter, const mb_job *job, int first);
