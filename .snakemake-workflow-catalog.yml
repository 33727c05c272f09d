usage:
  mandatory-flags:
    desc: Install the library first, with `pip install` of this repository.
    flags: ""
  software-stack-deployment:
    conda: false
    apptainer: false
    apptainer+conda: false
  report: true
