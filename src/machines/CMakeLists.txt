add_library(
  mb_machines STATIC
  assembly.c
  sorter/bake.c
  sorter/cabinet.c
  sorter/controller.c
  sorter/escapement.c
  sorter/escapement_control.c
  sorter/feed_tube.c
  sorter/feeder_control.c
  sorter/gate_control.c
  sorter/hopper.c
  sorter/lanes.c
  sorter/layout.c
  sorter/machine.c
  sorter/rail.c
  sorter/result.c
  sorter/riser.c
  sorter/run.c
  sorter/stall_report.c
  sorter/vane_feeder.c)
target_link_libraries(mb_machines PUBLIC mb_physics mb_recording)
