fuzz_targets = {
  'text': [files('text.c'), text_dep],
  'world': [files('world.c', '../world/expect.c'), support_dep],
  'shard': [files('shard.c'), sweep_dep],
  'rubric': [files('rubric.c'), grader_dep],
  'names': [files('names.c'), submission_dep],
}
if is_variable('classroom_dep')
  fuzz_targets += {'sheets': [files('sheets.c'), classroom_dep]}
endif

foreach name, parts : fuzz_targets
  c_tests += {'fuzz-' + name: [parts[0] + files('replay.c'), parts[1]]}
endforeach

# ./run in this folder makes such a build.
if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  fuzz_targets += {'reply': [files('../runner/fuzz_reply.c'), brain_dep]}
  foreach name, parts : fuzz_targets
    executable('fuzz-' + name, parts[0], dependencies: parts[1], link_args: '-fsanitize=fuzzer')
  endforeach
endif
