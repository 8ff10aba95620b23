# In the order of --help. The students' bundle leaves some of the files out.
command_names = [
  'view', 'sim', 'render', 'validate', 'grade', 'handin', 'generate', 'sweep', 'class', 'release',
  'docs',
]
