from nprec_sql.cli import main

main()
