/* What the class's pages share. course.xsl has the markup for it. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"
#include "template/data.h"

/* The root of a page's data. `up` leads from the page to the results folder: "" or "../". */
Data *page_new(const Assignment *assignment, const char *up);

/* Fills a template below grader/course, and writes the page to a path below the folder. */
bool page_write(Folder *folder, const char *path, const char *template, Data *page, GError **error);

/* Tells a node who the student is, what they handed in, and what the grader found. Returns it. */
Data *page_describe_student(Data *node, const Student *student);

/* Adds one of the films of a student's result. */
Data *page_add_film(Data *parent, const Student *student, guint index);
