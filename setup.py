"""Build the package from the values in settings.ini."""

import re
from configparser import ConfigParser
from pathlib import Path

from setuptools import find_namespace_packages, setup

parser = ConfigParser()
parser.read("settings.ini", encoding="utf-8")
config = parser["DEFAULT"]

extras = {name: config[f"{name}_requirements"].split() for name in ("vectors", "pretrained", "chat", "demo")}
vectors = [f'{requirement}; sys_platform != "win32"' for requirement in extras["vectors"]]  # it does not build there
extras["all"] = extras["pretrained"] + extras["chat"] + extras["demo"] + vectors
extras["dev"] = config["dev_requirements"].split() + extras["all"]

# A package index cannot follow the README's relative links.
readme = Path("README.md").read_text(encoding="utf-8")
readme = re.sub(r"\]\((?=docs/\w+\.png)", f"]({config['git_url']}/raw/{config['branch']}/", readme)
readme = re.sub(r"\]\((?!\w+:|#)", f"]({config['git_url']}/blob/{config['branch']}/", readme)

setup(
    name=config["lib_name"],
    version=config["version"],
    description=config["description"],
    long_description=readme,
    long_description_content_type="text/markdown",
    author=config["author"],
    license="Apache-2.0",
    keywords=config["keywords"],
    classifiers=[
        "Development Status :: 4 - Beta",
        "Intended Audience :: Developers",
        "Intended Audience :: Science/Research",
        "Natural Language :: English",
        "Programming Language :: Python :: 3",
        "Topic :: Text Processing :: Linguistic",
        "Typing :: Typed",
    ],
    python_requires=f">={config['min_python']},<{config['python_below']}",
    packages=find_namespace_packages(include=["stlit*"], exclude=["*__pycache__"]),
    include_package_data=True,
    install_requires=config["requirements"].split(),
    extras_require=extras,
    entry_points={"console_scripts": config["console_scripts"].split(), "nbdev": ["stlit=stlit._modidx:d"]},
)
