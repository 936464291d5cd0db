weft_add_test(model_test
  SOURCES accuracy_test.cpp classics_test.cpp sweep_test.cpp tile_test.cpp
  LIBRARIES weft_driver weft_formats weft_random weft_test_support
  DEPENDS weft weft-virtual-platform
  SUITES accuracy/switches accuracy/lanes8 accuracy/lanes4 accuracy/lanes2 accuracy/lanes1
         classics observation parameters sweeps)
set_target_properties(model_test PROPERTIES UNITY_BUILD ON)
target_compile_options(model_test PRIVATE -O0)
