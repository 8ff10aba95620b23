grader_dep = declare_dependency(dependencies: judges_dep)
