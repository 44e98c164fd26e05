# shellcheck shell=bash
/usr/bin/python3 -c 'import pytest' 2>/dev/null || from_debian python3-pytest
need make make
need cmake cmake
from_debian gcc libc6-dev python3-setuptools
need javac default-jdk-headless
from_debian maven junit4 libcommons-lang3-java
from_debian libsurefire-java libmaven-compiler-plugin-java libmaven-resources-plugin-java
